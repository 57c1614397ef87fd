import { activities } from '../../../src/workflow/activities.ts';
import { holiday } from '../../../src/workflow/holiday.ts';
import type { Workflow } from '../../../src/workflow/workflow.ts';

/** What `npm run workflow` and the assistant offer. Add your own here. */
export const workflows: Workflow[] = [activities, holiday];
