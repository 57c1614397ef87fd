import type { Mistake } from '../../course/lessons/lesson.ts';

export const mistakes: Mistake[] = [
  {
    name: 'trusts the arguments',
    file: 'toolRunner.ts',
    replace: 'args: tool.parse(args)',
    with: 'args',
    says: 'Return what `tool.parse` gives back',
  },
  {
    name: 'lets a failure end the run',
    file: 'toolRunner.ts',
    replace: '} catch (error) {',
    with: '} catch (error) {\n    throw error;',
    says: 'A failure should come back as a result',
  },
  {
    name: 'leaves the result out of the next request',
    file: 'agent.ts',
    replace: 'await save(result);',
    with: 'await memory.addMessages([result]);',
    says: 'Request 2 has no result for call `call_1`',
  },
  {
    name: 'does not wait for a save',
    file: 'agent.ts',
    replace: 'await save(result)',
    with: 'save(result)',
    says: 'Await each save',
  },
];
