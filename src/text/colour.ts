import chalk, { chalkStderr } from 'chalk';
import { setting } from '../config.ts';

// chalk turns itself off in a pipe, but it does not look at NO_COLOR.
if (setting('NO_COLOR')) {
  chalk.level = 0;
  chalkStderr.level = 0;
}

/** `chalk` colours text for stdout, and `chalkStderr` for stderr. */
export { chalk, chalkStderr };
