import type { Labels } from './labels.ts';

/** How a built site records. */
export interface SiteSettings {
  readonly server?: string | undefined;
  readonly labels?: Labels | undefined;
  readonly sample?: number | undefined;
  readonly public?: boolean | undefined;
  /** Nothing is recorded until the player agrees. */
  readonly ask?: boolean | undefined;
  readonly uploadToken?: string | undefined;
}

/** What a built site's page holds. Its modules are in base64. */
export interface SitePage extends SiteSettings {
  readonly title: string;
  readonly cartridge: { readonly hash: string; readonly rules: string; readonly view: string | null };
}
