// Keywords that the OpenAPI document adds to JSON Schema, from which the console makes a job's form.

export interface FormText {
  /** Stands under the job's title; by default its description. */
  lead?: string;
  /** A bulleted list above the fields. */
  points?: string[];
  /** The button's label; by default the job's type, capitalised. */
  submit?: string;
}

export interface FormKeywords {
  /** Marks a job that has a form. */
  'x-form'?: FormText;
  /** Offers the app's target systems, or its knowledge base's topics. */
  'x-choices'?: 'targets' | 'topics';
  /** A label for each value of an enum. */
  'x-labels'?: Record<string, string>;
}

declare module 'zod' {
  interface GlobalMeta extends FormKeywords {}
}
