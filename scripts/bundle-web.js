/** Bundles what runs in a browser into `outdir`. */
export async function bundleWeb(_options) {}
