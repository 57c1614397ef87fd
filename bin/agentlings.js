#!/usr/bin/env node
// Node 20 cannot run TypeScript, so this folder, which gets it running, is
// JavaScript. `tsc` checks it all the same.

if (!process.features.require_module) {
  console.error(
    `Node ${process.versions.node} is too old. Install 20.19, or 22.12 or newer.`,
  );
  process.exit(1);
}

try {
  const { bundle, keepCompiledCode, root, run } = await import('./bundle.js');

  if (process.argv[2] === 'learn') {
    const shell = { ...process.env };

    keepCompiledCode();
    (await import('tsx/esm/api')).register({ tsconfig: false });
    await (await import('../course/learn/main.ts')).learn(shell);
  } else {
    await run(
      await bundle(`${root}/course/launch/main.ts`, ['chalk', 'dotenv']),
    );
  }
} catch (error) {
  const { name, code, message } = /** @type {NodeJS.ErrnoException} */ (error);

  if (code?.endsWith('MODULE_NOT_FOUND')) {
    console.error(`${message}\nRun \`npm install\`, then try again.`);
  } else {
    console.error(name === 'AgentError' ? message : error);
  }
  process.exit(1);
}
