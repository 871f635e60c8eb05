import type { TestProject } from 'vitest/node';
import { buildAndServe } from './site';

declare module 'vitest' {
  interface ProvidedContext {
    siteUrl: string;
    siteFolder: string;
  }
}

export default async function setup(project: TestProject) {
  const site = await buildAndServe();
  project.provide('siteUrl', site.url);
  project.provide('siteFolder', site.folder);
  return site.close;
}
