// Times a stored workflow: node chain.ts ENGINE STEPS

/** Builds a workflow of `length` steps in a row. Each must call `addOne`. */
export type Build = (
  length: number,
  addOne: (value: { n: number }) => Promise<{ n: number }>,
) => {
  /** Runs it from `{ n: 0 }`, and gives the last `n`. */
  run(): Promise<number>;
  /** How many steps the database has a result for. */
  countSaved(): Promise<number>;
};

const [engine, steps] = process.argv.slice(2);
const { build }: { build: Build } = await import(`./${engine}.ts`);

async function timeRun(length: number): Promise<number> {
  let calls = 0;
  const workflow = build(length, async ({ n }) => {
    calls++;
    return { n: n + 1 };
  });

  const started = performance.now();
  const last = await workflow.run();
  const time = performance.now() - started;

  const saved = await workflow.countSaved();
  if ([last, calls, saved].some((count) => count !== length)) {
    throw new Error(`It gave ${last}, ran ${calls} steps and saved ${saved}.`);
  }
  return time / length;
}

// A short run first makes the tables, and loads what is loaded on first use.
await timeRun(3);

console.log(await timeRun(Number(steps)));
