import { activities } from './activities.ts';
import { briefing } from './briefing.ts';
import { holiday } from './holiday.ts';
import type { Workflow } from './workflow.ts';

/** What `npm run workflow` and the assistant offer. Add your own here. */
export const workflows: Workflow[] = [activities, holiday, briefing];
