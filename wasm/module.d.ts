// What Emscripten generates from bridge.c. Pointers above 2 GiB arrive negative.

export interface EngineModule {
  HEAPU8: Uint8Array;

  _malloc(size: number): number;
  _free(pointer: number): void;
  _bridge_start(count: number, words: number, colour: number): number;
  _statewalk_give_environment(job: number, entry: number): void;
  _statewalk_step(job: number, milliseconds: number): number;
  _statewalk_watches(job: number): number;
  _statewalk_wanted_file(job: number): number;
  _statewalk_file_limit(): number;
  _statewalk_give_file(job: number, bytes: number, size: number): void;
  _statewalk_deny_file(job: number, reason: number): void;
  _statewalk_solver_query(job: number): number;
  _statewalk_solver_session(job: number): number;
  _statewalk_give_solver_reply(job: number, bytes: number, size: number): void;
  _statewalk_deny_solver(job: number, reason: number): void;
  _statewalk_offer_dialogue(job: number): void;
  _statewalk_output_taken(job: number, areFilesWritten: number): void;
  _statewalk_prompt(job: number): number;
  _statewalk_give_line(job: number, bytes: number, size: number): void;
  _statewalk_drop_line(job: number): void;
  _statewalk_end_lines(job: number): void;
  _statewalk_progress(job: number): number;
  _statewalk_progress_line(job: number): number;
  _statewalk_interim(job: number): number;
  _statewalk_cancel(job: number): void;
  _statewalk_exit_code(job: number): number;
  _statewalk_stdout(job: number): number;
  _statewalk_stderr(job: number): number;
  _statewalk_output_count(job: number): number;
  _statewalk_output_path(job: number, index: number): number;
  _statewalk_output_text(job: number, index: number): number;
  _statewalk_free(job: number): void;
}

export interface EngineOptions {
  interrupted(): boolean;
  /** `identify_file` of statewalk.h. `size` is the room at `identity`. */
  identify(path: number, identity: number, size: number): number;
}

export default function createEngine(options: EngineOptions): Promise<EngineModule>;
