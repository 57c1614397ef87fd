import { listNotes, readNote, writeNote } from '../../../../src/tools/notes.ts';
import { getTime } from '../../../../src/tools/time.ts';
import { getWeather } from '../../../../src/tools/weather.ts';
import type { Tool } from '../../../../src/types.ts';

/** The tools that the model is offered. Add your own, to write cases for it. */
export async function offeredTools(): Promise<Tool[]> {
  return [getTime, getWeather, listNotes, readNote, writeNote];
}
