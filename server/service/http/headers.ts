import type { FastifyHelmetOptions } from '@fastify/helmet';

/** Nothing here may ask for HTTPS, because phones on a home network come over plain HTTP. A proxy can add HSTS. */
export function securityHeaders(frameAncestors: "'none'" | '*'): FastifyHelmetOptions {
  return {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'none'"],
        // A cartridge may carry WebAssembly. This lets no text run as a script.
        scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
        // Pixi decodes images in workers that it makes from blobs. Only a script that already runs can make one.
        workerSrc: ["'self'", 'blob:'],
        // A view may add style elements. No style can send anything out, since images and fonts come from here alone.
        styleSrc: ["'self'", "'unsafe-inline'"],
        // A cartridge carries its images and sounds as data URLs.
        imgSrc: ["'self'", 'data:', 'blob:'],
        mediaSrc: ["'self'", 'data:', 'blob:'],
        connectSrc: ["'self'", 'data:', 'blob:'],
        fontSrc: ["'self'", 'data:'],
        manifestSrc: ["'self'"],
        frameSrc: ["'self'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: [frameAncestors],
      },
    },
    xFrameOptions: frameAncestors === '*' ? false : { action: 'deny' },
    // A replay's link is its key, so it must not leave in a Referer.
    referrerPolicy: { policy: 'same-origin' },
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  };
}
