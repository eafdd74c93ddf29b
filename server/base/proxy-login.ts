import { unescape as decodeLeniently } from 'node:querystring';
import type { ClientOptions } from '../protocol/client.ts';

const LOGIN = /^(https?:\/\/)([^/?#]*)@/i;

/** An address without its `NAME:PASSWORD@`, and so fit to print. */
export function withoutLogin(address: string): string {
  return address.replace(LOGIN, '$1');
}

/** How to reach the server at an address that may hold a proxy's login, as in `https://NAME:PASSWORD@example.com`. */
export function serverAt(address: string): Pick<ClientOptions, 'origin' | 'proxyLogin'> {
  const login = LOGIN.exec(address)?.[2];
  const proxyLogin = login ? (`Basic ${Buffer.from(decodeLeniently(login)).toString('base64')}` as const) : undefined;
  return { origin: withoutLogin(address).replace(/\/$/, ''), proxyLogin };
}

export const LOGIN_ADVICE = 'If a proxy asks for a login, give it as in https://NAME:PASSWORD@example.com';
