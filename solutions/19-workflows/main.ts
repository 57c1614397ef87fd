import { runCommand } from '../../src/apps/command.ts';
import { readFlags } from '../../src/apps/flags.ts';
import { openStepView } from '../../src/apps/workflow/stepView.ts';
import { visibleJson } from '../../src/text/plain.ts';
import { activities } from '../../src/workflow/activities.ts';
import { drawTree, graphOf } from '../../src/workflow/graph.ts';
import { runWorkflow } from '../../src/workflow/workflow.ts';

await runCommand(async () => {
  const { message: city } = readFlags();

  if (city === undefined) {
    console.log(drawTree(graphOf(activities)));
    console.error('To run it, name a city: npm start -- Bergen');
    return;
  }

  const { onStep, close } = openStepView();
  const plan = await runWorkflow(activities, { city }, { onStep }).finally(
    close,
  );

  console.log(visibleJson(plan));
});
