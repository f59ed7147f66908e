// What passes between the explorer and its sandboxed frame.

/** Scripts are ES modules whose default export is the component. */
export type Program =
  | { vue: 3; client: string; server: string | undefined; css: string }
  /** `bodies` are those of the render function and then the static ones. */
  | { vue: 2; script: string; bodies: string[]; scopeId?: string; css: string }

export interface Order {
  program: Program
  /** The text of each module that the program can import. The frame has no origin to fetch them with. */
  libraries: Record<string, string>
}

/** The frame sends one when it has mounted the program, and one for each fault. */
export interface Report {
  fault?: string
}
