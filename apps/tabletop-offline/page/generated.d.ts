// What wasm-bindgen makes of src/lib.rs.

declare module "tabletop_offline.js" {
  export function initSync(options: { module: Uint8Array }): unknown;
  export class Site {
    constructor(botPause: number);
    style(): string;
    load(code: string, stored: string | undefined): void;
    handle(request: string, file: Uint8Array): string;
  }
}

declare module "tabletop_offline_bg.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}
