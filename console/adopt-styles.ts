/** Adds CSS to the page. The content security policy forbids a `style` element, but allows a constructed sheet. */
export function adoptStyles(css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets.push(sheet);
}
