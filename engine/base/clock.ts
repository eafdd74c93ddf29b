/** A number of ticks as a video player would show it: 3:07, or 1:03:07. */
export function formatClock(ticks: number, tickRate: number): string {
  const seconds = Math.floor(ticks / tickRate);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const pad = (part: number): string => String(part % 60).padStart(2, '0');
  return hours > 0 ? `${hours}:${pad(minutes)}:${pad(seconds)}` : `${minutes}:${pad(seconds)}`;
}
