#!/usr/bin/env node
// Node 20 cannot run TypeScript, so this folder, which gets it running, is
// JavaScript. `tsc` checks it all the same.
import { bundle, keepCompiledCode, root } from './bundle.js';

keepCompiledCode();

try {
  if (process.argv[2] === 'learn') {
    const shell = { ...process.env };

    (await import('tsx/esm/api')).register({ tsconfig: false });
    await (await import('../course/learn/main.ts')).learn(shell);
  } else {
    await import(await bundle(`${root}/course/launch/main.ts`));
  }
} catch (error) {
  const { name, code, message } = /** @type {NodeJS.ErrnoException} */ (error);

  if (code === 'ERR_MODULE_NOT_FOUND') {
    console.error(`${message}\nRun \`npm install\`, then try again.`);
  } else {
    console.error(name === 'AgentError' ? message : error);
  }
  process.exit(1);
}
