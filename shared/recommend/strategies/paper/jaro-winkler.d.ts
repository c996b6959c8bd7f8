declare module 'jaro-winkler' {
  export default function similarity(a: string, b: string): number;
}
