import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';

/** A proxy on loopback that adds this much to each round trip. `target` may be changed, as after a restart. */
export async function startSlowLine(target: string, roundTripMilliseconds: number) {
  const sockets = new Set<Socket>();
  const later = (work: () => void) => setTimeout(work, roundTripMilliseconds / 2);
  const carry = (from: Socket, to: Socket) => {
    sockets.add(from.setNoDelay());
    from.on('data', (bytes) => later(() => line.isDown || to.write(bytes)));
    from.on('error', () => {});
    from.on('close', () => sockets.delete(from) && later(() => to.end()));
  };
  const proxy = createServer((near) => {
    const far = connect(Number(new URL(line.target).port), '127.0.0.1');
    carry(near, far);
    carry(far, near);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const line = {
    url: `http://127.0.0.1:${proxy.address().port}`,
    target,
    /** While it is down, everything is lost without a word. */
    isDown: false,
    mend() {
      for (const socket of sockets) socket.destroy();
      line.isDown = false;
    },
    close() {
      line.mend();
      proxy.close();
    },
  };
  return line;
}
