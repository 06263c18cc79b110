import { type UnzipFileInfo, unzipSync } from "fflate";
import { mostFileBytes } from "../store/incoming";
import { notify } from "../ui/notices";

/** Puts each zip's files in its place, so that a student can carry their answers to another computer. */
export async function withZipsOpened(files: File[]): Promise<File[]> {
  const opened = await Promise.all(files.map((file) => (/\.zip$/i.test(file.name) ? unzip(file) : [file])));
  return opened.flat();
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

async function unzip(zip: File): Promise<File[]> {
  let bytes = 0;
  const filter = ({ name, originalSize }: UnzipFileInfo): boolean => {
    bytes += originalSize;
    if (bytes > mostFileBytes) {
      throw new RangeError(`it holds over ${mostFileBytes >> 20} MB`);
    }
    return /^[^.]/.test(baseName(name));
  };
  try {
    const entries = unzipSync(new Uint8Array(await zip.arrayBuffer()), { filter });
    return Object.entries(entries).map(([path, data]) => new File([new Uint8Array(data)], baseName(path)));
  } catch (error) {
    notify(`${zip.name} cannot be opened: ${(error as Error).message}.`);
    return [];
  }
}
