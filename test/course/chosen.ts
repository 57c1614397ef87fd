import { lessons } from '../../course/lessons/catalog.ts';

/** All the lessons, or only those in LESSONS, such as `LESSONS=4,5`. */
export const chosen = lessons.filter(
  ({ number }) => process.env.LESSONS?.split(',').includes(`${number}`) ?? true,
);
