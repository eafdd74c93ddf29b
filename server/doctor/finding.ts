export type FindingKind =
  | 'random'
  | 'clock'
  | 'approximated_math'
  | 'engine_dependent'
  | 'module_state'
  | 'module_constant'
  | 'shared_object'
  | 'lossy_value'
  | 'key_order'
  | 'step_differs'
  | 'exception';

export interface Finding {
  readonly kind: FindingKind;
  /** What is wrong and how to mend it. */
  readonly message: string;
  /** The author's `file:line:column`. */
  readonly place?: string;
  /** Set where it showed in play rather than in the code. */
  readonly tick?: number;
}
