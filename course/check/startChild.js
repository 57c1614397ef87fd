// Runs the bundle of child.ts, from compiled code if there is any.
import { runUnmapped } from '../../bin/run.js';

// Node uses the compiled code of its own modules only while V8's flags are at
// their defaults. The heap has its limit by now, and keeps it.
process.getBuiltinModule('v8').setFlagsFromString('--max-old-space-size=0');

await runUnmapped(String(process.argv[2]));
