export const blankSpec = `# Change the target, or press Ctrl+Space on a new line to see what else a spec can say.
target: abs(x)
domain: [-1, 1]
epsilon: 0.05
architecture: {kind: chebyshev, degree: 12}
`;

/** Returns a first spec for a file of data or a model, if the file is one. */
export function specUsing(file: string): string | undefined {
  const name = /^[\w.-]+$/.test(file) ? file : JSON.stringify(file);
  if (/\.(csv|tsv)$/i.test(file)) {
    return `# Each row holds the inputs and then the output.
data: ${name}
norm: L2
architecture: {kind: least-squares, degree: 3}
`;
  }
  if (/\.onnx$/i.test(file)) {
    return `# State what the network should compute, and where. With two inputs, the domain is {x: [0, 1], y: [0, 1]}.
target: 0
domain: [0, 1]
architecture: {kind: network, file: ${name}}
`;
  }
  return undefined;
}
