// Quantities as src/base/units.c writes them, whatever the browser's locale.

export const MEGABYTE = 2 ** 20;

/** @param {number} count */
export function formatCount(count) {
  return count.toLocaleString("en-US");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function countOf(count, noun) {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number | null} bytes null is unknown */
export function formatBytes(bytes) {
  if (bytes === null) return "?";
  const units = ["B", "KB", "MB", "GB", "TB", "PB", "EB"];
  let unit = 0;
  for (; bytes >= 999.5 && unit + 1 < units.length; unit++) bytes /= 1024;
  return `${bytes.toFixed(unit > 0 && bytes < 9.95 ? 1 : 0)} ${units[unit]}`;
}

/** @param {number} share from 0 to 1 */
export function formatShare(share) {
  return share < 0.005 ? "< 1%" : `${Math.round(100 * share)}%`;
}

/** @param {number} megabytes */
export function formatHeap(megabytes) {
  if (megabytes % 1024 === 0 && megabytes < 2 ** 20) return `${megabytes / 1024} GB`;
  return megabytes < 1e5 ? `${formatCount(megabytes)} MB` : formatBytes(megabytes * MEGABYTE);
}

/**
 * A hop's estimate, which SystemDS rounds to whole megabytes.
 * @param {number | null} bytes
 */
export function formatEstimate(bytes) {
  return bytes === 0 ? "< 1 MB" : formatBytes(bytes);
}
