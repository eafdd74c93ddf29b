const POLL_MILLISECONDS = 100;
/** One command with no shell syntax, so the shell waits for it and has no reason to leave first. */
const PLAIN_COMMAND = /^[^&;|()]*\b(retick|main\.js)\b[^&;|()]*$/;

/** Read as the program starts, since the shell may be gone before the server is up. */
const parentAtStart = process.ppid;

/**
 * `npm start` and `npx` run a command in a shell, and pass a signal on to that shell alone. Some shells then die and
 * leave the command running, so under npm the shell's end counts as the signal. Gives a function that stops watching.
 */
export function whenLauncherEnds(stop: () => void): () => void {
  if (!PLAIN_COMMAND.test(process.env.npm_lifecycle_script ?? '')) return () => {};
  const timer = setInterval(() => process.ppid !== parentAtStart && stop(), POLL_MILLISECONDS).unref();
  return () => clearInterval(timer);
}
