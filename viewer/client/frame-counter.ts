/** Takes the time of each frame, and reports their rate once a second. */
export function frameCounter(report: (framesASecond: number) => void): (milliseconds: number) => void {
  let since: number | undefined;
  let frames = 0;
  return (milliseconds) => {
    if (since === undefined) since = milliseconds;
    else frames += 1;
    if (milliseconds - since < 1000) return;
    report(Math.round((frames * 1000) / (milliseconds - since)));
    [since, frames] = [milliseconds, 0];
  };
}
