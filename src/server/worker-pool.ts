// Rules never run in the server's own thread: one that does not end costs a worker, and nothing more.
import { Worker } from "node:worker_threads";
import { MddError } from "../diagnostics/index.js";
import type { JobInput, JobName, JobOutput, JobReply } from "./jobs/index.js";
import { LIMITS } from "./limits.js";
import { Refusal } from "./refusal.js";

/** Most jobs end sooner than a worker starts, so a job waits this long for a busy one. */
const PATIENCE_MILLISECONDS = 150;
const RETIREMENT_MILLISECONDS = 60_000;
/** So one game's jobs, however many and however slow, leave workers for the others. */
const WORKERS_PER_GROUP = 2;

interface Job {
  readonly message: { readonly name: JobName; readonly input: unknown };
  readonly group: string;
  readonly milliseconds: number;
  readonly since: number;
  resolve(output: unknown): void;
  reject(problem: unknown): void;
}

interface Member {
  readonly worker: Worker;
  job?: Job;
  /** Ends a job that is late, or a worker that has none. */
  timer?: NodeJS.Timeout;
}

const stopping = (): Refusal => new Refusal(503, "busy", "The server is stopping.");

export class WorkerPool {
  readonly #members: Member[] = [];
  readonly #waiting: Job[] = [];
  #growth: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(readonly size: number) {}

  run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    limit: { readonly group: string; readonly milliseconds: number },
  ): Promise<JobOutput<Name>> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) throw stopping();
      if (this.#waiting.length >= LIMITS.waitingJobs) throw new Refusal(503, "busy", "The server is busy. Try again.");
      this.#waiting.push({ message: { name, input }, ...limit, since: performance.now(), resolve, reject });
      this.#dispatch();
    });
  }

  /** Refuses all jobs, those under way too, and ends the workers. */
  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#growth);
    for (const job of this.#waiting.splice(0)) job.reject(stopping());
    for (const member of [...this.#members]) this.#dismiss(member, stopping());
  }

  #dispatch(): void {
    const members = this.#members;
    for (const job of [...this.#waiting]) {
      if (members.filter((member) => member.job?.group === job.group).length >= WORKERS_PER_GROUP) continue;
      const isImpatient = members.length === 0 || performance.now() - job.since >= PATIENCE_MILLISECONDS;
      const member = members.find((one) => !one.job) ?? (isImpatient && members.length < this.size && this.#hire());
      if (!member) break;
      this.#waiting.splice(this.#waiting.indexOf(job), 1);
      this.#assign(member, job);
    }
    if (this.#waiting.length === 0) return;
    this.#growth ??= setTimeout(() => {
      this.#growth = undefined;
      this.#dispatch();
    }, PATIENCE_MILLISECONDS);
  }

  #hire(): Member {
    const worker = new Worker(new URL("./server.worker.js", import.meta.url), {
      resourceLimits: { maxOldGenerationSizeMb: LIMITS.workerMegabytes },
    });
    const member: Member = { worker };
    worker.on("message", (reply: JobReply) => this.#finish(member, reply));
    worker.on("error", (problem: NodeJS.ErrnoException) => {
      const message = `The rules need more than ${LIMITS.workerMegabytes} MB of memory.`;
      const isFull = problem.code === "ERR_WORKER_OUT_OF_MEMORY";
      this.#dismiss(member, isFull ? new Refusal(422, "memory-limit", message) : problem);
    });
    this.#members.push(member);
    return member;
  }

  #assign(member: Member, job: Job): void {
    member.job = job;
    this.#after(member, job.milliseconds, () => {
      const message = `The rules were stopped after ${job.milliseconds / 1000} seconds without an answer.`;
      this.#dismiss(member, new Refusal(422, "time-limit", message));
    });
    member.worker.postMessage(job.message);
  }

  #finish(member: Member, reply: JobReply): void {
    const { job } = member;
    member.job = undefined;
    // The first worker stays, with all that it has loaded.
    this.#after(member, RETIREMENT_MILLISECONDS, () => member !== this.#members[0] && this.#dismiss(member));
    if ("output" in reply) job?.resolve(reply.output);
    else job?.reject("diagnostics" in reply ? new MddError(reply.diagnostics) : reply.fault);
    this.#dispatch();
  }

  #dismiss(member: Member, why?: unknown): void {
    if (!this.#members.includes(member)) return;
    this.#members.splice(this.#members.indexOf(member), 1);
    clearTimeout(member.timer);
    member.worker.removeAllListeners("message");
    void member.worker.terminate();
    member.job?.reject(why);
    this.#dispatch();
  }

  #after(member: Member, milliseconds: number, act: () => void): void {
    clearTimeout(member.timer);
    member.timer = setTimeout(act, milliseconds);
  }
}

/** Apart, so that a person's move never waits for a compiler or a robot. */
export interface Workers {
  readonly referees: WorkerPool;
  readonly compilers: WorkerPool;
  readonly thinkers: WorkerPool;
}

export function startWorkers(): Workers {
  return { referees: new WorkerPool(8), compilers: new WorkerPool(4), thinkers: new WorkerPool(4) };
}
