#!/usr/bin/env node
// Node does not run TypeScript in an installed package, so this folder, which
// gets it running, is JavaScript. `tsc` checks it all the same.

if (Number.parseInt(process.versions.node, 10) < 26) {
  console.error(
    `Node ${process.versions.node} is too old. Install 26 or newer, then run \`npm install\`.`,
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
