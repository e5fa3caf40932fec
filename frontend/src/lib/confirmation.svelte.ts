export interface Question<Choice extends string = string> {
  title: string;
  detail: string;
  /** Such as the files at stake. */
  items?: string[];
  /** Button labels, the suggested one last. Cancel is always offered. */
  choices: Choice[];
}

/** The one modal question that the window may be asking. */
class Confirmation {
  question = $state.raw<Question>();
  #resolve?: (label?: string) => void;

  /** Resolves with the chosen label, or with nothing if the user cancels. */
  ask<const Choice extends string>(question: Question<Choice>): Promise<Choice | undefined> {
    this.answer();
    this.question = question;
    return new Promise((resolve) => {
      this.#resolve = (label) => resolve(question.choices.find((choice) => choice === label));
    });
  }

  answer(label?: string): void {
    this.#resolve?.(label);
    this.#resolve = this.question = undefined;
  }
}

export const confirmation = new Confirmation();
