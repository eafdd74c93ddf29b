// APIs that a replay cannot repeat. They go on working, and their use is named.

import type { Door } from '../door.ts';
import { onCall, onNew } from '../patch.ts';

const CLASSES =
  'RTCPeerConnection WebTransport SharedWorker SharedArrayBuffer AudioWorkletNode SpeechRecognition VideoDecoder';

const METHODS: [owners: string, names: string, api?: string][] = [
  ['ServiceWorkerContainer', 'register', 'serviceWorker'],
  ['IDBFactory', 'open', 'indexedDB'],
  ['CacheStorage', 'open match', 'caches'],
  ['LockManager', 'request', 'navigator.locks'],
  ['Document', 'startViewTransition'],
  ['SVGAnimationElement', 'beginElement beginElementAt', "SVG's <animate>"],
  ['GPU', 'requestAdapter', 'WebGPU'],
  ['HTMLCanvasElement', 'transferControlToOffscreen'],
  [
    'AnalyserNode',
    'getByteFrequencyData getByteTimeDomainData getFloatFrequencyData getFloatTimeDomainData',
    'AnalyserNode',
  ],
  ['MediaDevices', 'getUserMedia getDisplayMedia'],
  ['Geolocation', 'getCurrentPosition watchPosition', 'geolocation'],
  ['Navigator', 'requestMIDIAccess'],
  ['XRSystem', 'requestSession', 'WebXR'],
  ['SubtleCrypto', 'generateKey', 'crypto.subtle.generateKey'],
];

export function nameUnsupported(door: Door): void {
  onNew(CLASSES, (_, real, name) => {
    door.leak(name);
    return real();
  });
  for (const [owners, names, api] of METHODS) {
    onCall(owners, names, (_, real, __, name) => {
      door.leak(api ?? name);
      return real();
    });
  }
}
