/** What `lessons/NN-slug/lesson.ts` says of its lesson. */
export interface Manifest {
  title: string;
  /** What the learner will have made, in a sentence. */
  goal: string;
  /**
   * The files that the learner works on. For a new file, the functions whose
   * bodies the starter leaves out. For a file that they have, an empty list.
   */
  writes: Record<string, string[]>;
  /** What the starter has in place of a constant that `writes` names. */
  stubs?: Record<string, string>;
  /** Finished files. `store/` is all of that folder that no lesson names. */
  gives: string[];
  /**
   * "Run it" works on what the lesson's first command stored, so `present`
   * runs that command first.
   */
  reusesOpening?: boolean;
  /** From a nudge to nearly the answer. */
  hints: [string, string, string];
}

export interface Lesson extends Manifest {
  number: number;
  /** The folder's name, such as `03-memory`. */
  id: string;
}

/** A typical slip, as an edit to the answer, and what a check must say. */
export interface Mistake {
  name: string;
  file: string;
  replace: string;
  with: string;
  says: string;
}
