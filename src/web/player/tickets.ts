// The seats that this browser holds.
import { recall, remember } from "../memory.js";

const MOST_TICKETS = 200;

/** Tokens by seat. */
export type Tokens = Readonly<Record<number, string>>;

export interface Ticket {
  readonly id: string;
  readonly title: string;
  readonly mine: Tokens;
  /** For the seats that this browser can invite others to. */
  readonly invitations: Tokens;
}

/** The latest first. */
export const tickets = (): Ticket[] => recall("localStorage", "tickets") ?? [];

/** A tab keeps its own, so that two tabs can play each other. */
export function ticketFor(id: string): Ticket | undefined {
  return recall("sessionStorage", `ticket.${id}`) ?? tickets().find((ticket) => ticket.id === id);
}

export function keepTicket(ticket: Ticket): void {
  remember("sessionStorage", `ticket.${ticket.id}`, ticket);
  const earlier = tickets().find(({ id }) => id === ticket.id);
  // A seat that this browser held is never dropped for the one that a link offers.
  const mine = { ...earlier?.mine, ...ticket.mine };
  const invitations = { ...earlier?.invitations, ...ticket.invitations };
  const others = tickets().filter(({ id }) => id !== ticket.id);
  remember("localStorage", "tickets", [{ ...ticket, mine, invitations }, ...others].slice(0, MOST_TICKETS));
}
