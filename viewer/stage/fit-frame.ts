/** Centres a frame of a fixed size in its parent, as large as fits. The page within keeps its own size. */
export function fitFrame(element: HTMLElement, maxScale = Infinity): void {
  const { clientWidth = 0, clientHeight = 0 } = element.parentElement ?? {};
  const scale = Math.min(maxScale, clientWidth / element.offsetWidth, clientHeight / element.offsetHeight) || 1;
  const transform = `translate(-50%, -50%) scale(${scale})`;
  Object.assign(element.style, { position: 'absolute', left: '50%', top: '50%', transform });
}
