addEventListener('message', async ({ data }) => {
  postMessage({ time: Date.now(), bytes: Uint8Array.of(data, 200) });
  postMessage({ bitmap: await createImageBitmap(new ImageData(data, data)) });
});
