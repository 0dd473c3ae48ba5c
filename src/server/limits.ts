/** All that the server refuses to go past. docs/server.md states each. */
export const LIMITS = {
  bodyBytes: 16 * 1024,
  editorBodyBytes: 1024 * 1024,
  sourceLength: 100_000,
  moveLength: 1000,
  seats: 32,
  settings: 32,
  settingLength: 2000,
  storedMatches: 10_000,
  savedGames: 200,
  matchFileBytes: 4 * 1024 * 1024,
  connections: 4000,
  streams: 2000,
  streamsPerMatch: 100,
  waitingJobs: 1000,
  waitingMovesPerMatch: 32,
  workerMegabytes: 512,
} as const;

/** How long a job may keep its worker. */
export const MILLISECONDS = {
  move: 5000,
  replay: 20_000,
  compile: 20_000,
  robot: 10_000,
  analysis: 30_000,
} as const;

export const DEFAULTS = { host: "127.0.0.1", port: 8080, data: "mdd-data" } as const;
