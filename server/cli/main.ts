#!/usr/bin/env node
import { reportFailure } from './common/output.ts';
import { runProgram } from './program.ts';

// A reader such as `head` may close the pipe once it has seen enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') reportFailure(error);
  process.exit();
});

await runProgram(process.argv.slice(2)).catch(reportFailure);
