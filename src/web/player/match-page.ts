import { button, html } from "../dom.js";
import { takeFragment } from "../memory.js";
import { showPage } from "../page.js";
import { labelOf } from "../shared/wording.js";
import { joinMatch } from "./served-match.js";
import { keepTicket, ticketFor } from "./tickets.js";

function linkRow(label: string, address: string): HTMLElement {
  const field: HTMLInputElement = html("input", {
    readonly: true,
    value: address,
    "aria-label": label,
    onfocus: () => field.select(),
  });
  const copy = button("Copy", async () => {
    field.select();
    // The clipboard's own interface is missing on plain HTTP, away from localhost.
    await (navigator.clipboard?.writeText(address) ?? document.execCommand("copy"));
    copy.textContent = "Copied";
  });
  return html("div", { class: "link" }, html("span", {}, label), field, copy);
}

export async function showMatch(id: string): Promise<void> {
  const fragment = takeFragment();
  const [seat, token] = [fragment.get("seat"), fragment.get("token")];
  const known = ticketFor(id);
  const isInvited = token !== null && /^\d+$/.test(seat ?? "");
  const { mine, invitations } = isInvited
    ? { mine: { [Number(seat)]: token }, invitations: {} }
    : (known ?? { mine: {}, invitations: {} });
  if (isInvited) keepTicket({ id, title: known?.title ?? "Match", mine, invitations });
  const { player, info, state } = await joinMatch(id, mine);
  const title = labelOf(state.game);
  keepTicket({ id, title, mine, invitations });

  const address = location.origin + location.pathname;
  const links = Object.entries(invitations).map(([index, secret]) =>
    linkRow(`Invite ${state.seats[Number(index)]?.name}`, `${address}#seat=${index}&token=${secret}`),
  );
  player.extras.append(
    html("section", { class: "card links" }, links, linkRow("For onlookers", address)),
    html("p", { class: "muted about" }, info.description),
  );
  showPage(title, { home: "/" }, player.element);
}
