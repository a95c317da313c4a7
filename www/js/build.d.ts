// What the bundler supplies.

/** Each asset's address, by its plain name. */
declare const ASSET_ADDRESSES: Record<string, string>;

declare module "*.html" {
  const markup: string;
  export default markup;
}
