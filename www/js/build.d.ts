// What the bundler supplies.

/** Each asset's address, by its plain name. */
declare const ASSET_ADDRESSES: Record<string, string>;

/** The assets that are inside the script. A WebAssembly module is gzipped. */
declare const INLINE_ASSETS: Record<string, { base64: string; type: string }>;
/** The style sheet, for the element. */
declare const STYLES: string;

declare module "*.html" {
  const markup: string;
  export default markup;
}
