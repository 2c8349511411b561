// What the C side writes into the page: see src/view/explorer/ and src/render/html_figure.c.

/**
 * A function, a block or an operation. Keys that do not apply are left out.
 * @typedef {object} ItemData
 * @property {string} kind "function", "op", "assignment", or a block's: "generic", "if", "while", ...
 * @property {number} line in the dump
 * @property {string} text
 * @property {string} [said] the same in the script's words
 * @property {number} [parent] index of the item that holds it
 * @property {string} [raw] as the dump prints it
 * @property {number} [last] the last dump line of a function or a block
 * @property {string} [lines] its place in the script, in words
 * @property {Place} [source] in the user's files; a built-in's parts answer to its call
 * @property {Place} [written] in a built-in's file
 * @property {string[]} [tags]
 * @property {boolean} [partial] the page leaves out some of what it holds
 * @property {{mark: string, note?: string}[]} [marks] "worse", "failed", ..., as in a graph
 * @property {string} [holdsMark] the most urgent mark in a function or a block
 * @property {boolean} [work] it computes or writes
 * @property {string} [size] of the result, in words
 * @property {number} [operator] index in `PlanData.operators`
 * @property {string} [exec]
 * @property {string} [shape]
 * @property {number} [nonzeros]
 * @property {number | null} [bytes] of the result; null if unknown
 * @property {number} [need] bytes for its inputs, scratch space and result
 * @property {string} [cost] its estimated work in the whole run, unless that is next to none
 * @property {number} [share] of all work
 * @property {string} [needs] the same in words
 * @property {boolean} [movesWhenRun] recompilation moves it to or from the cluster
 * @property {boolean} [atLeast] the size of one of those is unknown
 * @property {(number | null)[]} [estimate] a hop's three parts of `need`
 * @property {number} [loops] around it, through calls too
 * @property {number} [threads]
 * @property {number} [callee] index of the function that it calls
 * @property {Input[]} [inputs]
 * @property {string} [reason] why it runs where it does
 * @property {number} [moreInputs] than are listed
 * @property {number} [localHeap] in MB: it is local with this heap or more, else distributed
 */

/** @typedef {[file: number, first: number, last: number]} Place lines of a script's file */

/** @typedef {[file: number, line: number, share: number, passesOn: boolean]} CalledLine */

/**
 * @typedef {object} LineData
 * @property {string} [text]
 * @property {string} [shape] of its result
 * @property {string} [size]
 * @property {string} [place] "SPARK", ...; also where only a function that it calls runs there
 * @property {{heap: number, why?: string}[]} [steps] from each heap in MB, why it has work on Spark
 * @property {string} [cost] its time or work, in words
 * @property {number} [share] of the whole cost
 * @property {string} [runs] how often it ran, in words
 * @property {number} [lead] the operation that stands for it
 * @property {{tone: string, text: string}[]} [notes]
 * @property {string} [estimatedSize] where `size` is measured
 * @property {[name: string, measured: string, estimated: string][]} [contrasts]
 * @property {{mark: string, note: string}} [change] "slower" or "faster" than in the old run
 * @property {CalledLine[]} [calls] the costliest lines of what it calls
 */

/**
 * @typedef {object} FileData
 * @property {string} path
 * @property {boolean} builtin
 * @property {boolean} cut it is too long for a page
 * @property {LineData[]} lines
 * @property {FileData} [old] its other version, in a diff
 * @property {[old: number, new: number, differs: boolean][]} [pairs] of their lines; 0 for none
 */

/**
 * @typedef {object} ScriptData
 * @property {boolean} exact operations have lines of their own, and not only their blocks
 * @property {boolean} opensFirst
 * @property {string} [headline]
 * @property {string} [stop] "FILE:LINE", where a measured run failed or was stopped
 * @property {string} [costMeaning]
 * @property {number} [oldCost] of a diff's old script, where the new one costs 1
 * @property {FileData[]} files the script itself comes first
 */

/** @typedef {[heap: number, distributed: number, moved: number]} HeapStep from that many MB on */

/**
 * The counts of a plan, a function or a block.
 * @typedef {object} Tally
 * @property {number} [ops]
 * @property {number} [distributed] operations that do work on the cluster
 * @property {number} [distributedWhenRun] where recompilation changes that
 * @property {HeapStep[]} [steps] the same for other heaps, where they move any work
 */

/**
 * @typedef {object} Input
 * @property {number[]} from the operations that may have made it
 * @property {string} [name]
 * @property {string} [elsewhere] another origin, in words
 */

/**
 * @typedef {object} Finding
 * @property {number} line
 * @property {boolean} warning
 * @property {string} id
 * @property {string} title
 * @property {string} message
 * @property {string} advice
 * @property {number} [item] the operation that it is about
 * @property {string} [mended] the script as it should be
 * @property {number} [goneFrom] the heap in MB from which it no longer holds
 * @property {boolean} [latent] it holds only with less than the plan's own heap
 */

/**
 * @typedef {object} Assumption
 * @property {string} what
 * @property {string | null} option that states it
 * @property {{file: string, line: number} | null} source
 */

/**
 * @typedef {object} ChartData
 * @property {string | null} title
 * @property {string | null} first label at the left end
 * @property {string | null} last
 * @property {boolean} inBytes
 * @property {number | null} limit
 * @property {string | null} limitLabel
 * @property {[value: number, line: number, label: string | null][]} points
 */

/**
 * A flame graph's frames, each followed by those that it calls.
 * @typedef {object} FlameData
 * @property {{name: string, depth: number, share: number, time: string, line: number, at?: string}[]} frames
 */

/**
 * @typedef {object} ClusterData
 * @property {[x: number, y: number, width: number, height: number]} box
 * @property {string} classes
 * @property {string} title
 * @property {string} [tooltip]
 * @property {number} [line] the first dump line that it stands for
 * @property {number} [last]
 */

/**
 * @typedef {object} NodeOnly
 * @property {string} [tag]
 * @property {string[]} [details]
 * @property {string} [heat]
 * @property {string} [url] of its own page
 * @property {number} [amount] the operations that it stands for
 * @property {number} [opens] index of the graph that shows what it folds
 */

/** @typedef {ClusterData & NodeOnly} NodeData */

/**
 * @typedef {object} EdgeData
 * @property {number} from
 * @property {number} to
 * @property {string} classes
 * @property {number} width
 * @property {number[]} path x and y of its start, of its Bézier pieces, and of the arrow's tip
 * @property {[x: number, y: number, text: string]} [label]
 * @property {string} [tooltip]
 */

/**
 * @typedef {object} GraphData
 * @property {number} width
 * @property {number} height
 * @property {NodeData[]} nodes
 * @property {ClusterData[]} clusters
 * @property {EdgeData[]} edges
 * @property {string} [heatMeaning]
 * @property {string} [weightMeaning]
 * @property {string[]} notes
 */

/**
 * What one of the explorer's graphs draws.
 * @typedef {object} Scope
 * @property {string} title
 * @property {number} [item] the function or block that is or holds it; the call graph has none
 * @property {boolean} [ofScript] it draws the statements of the main program or of a function
 * @property {number} [parent] index of the graph that folds it
 */

/**
 * @typedef {object} PlanData
 * @property {string} name of the file
 * @property {number} line where it starts in the dump
 * @property {boolean} hops
 * @property {boolean} partial the page holds only some of it
 * @property {string} cluster where distributed operations run: "SPARK" or "MR"
 * @property {number | null} budget in bytes
 * @property {number} budgetShare of the heap
 * @property {number | null} peak in bytes
 * @property {string} peakWords with how sure it is
 * @property {number | null} [measuredPeak] of a measured run
 * @property {{time: string, words: string, nominal: boolean}} [forecast] of a script that did not run
 * @property {Assumption[]} assumptions the weightiest first
 * @property {string[]} notes what the page leaves out; all but the last are warnings
 * @property {ItemData[]} items in the order of the tree
 * @property {{name: string, summary: string}[]} operators
 * @property {Finding[]} findings of the whole file
 * @property {number} findingCount more than are listed only in a huge plan
 * @property {number} withFindings operations
 * @property {number} inLoops
 * @property {number} ofUnknownSize
 * @property {number} [failed] the operation at which the run failed
 * @property {Scope[]} scopes one for each graph
 * @property {ScriptData} [script]
 */

/** @typedef {{memory?: ChartData, graphs: GraphData[]}} FigureData */

/**
 * @param {Element} script a JSON block
 * @returns {unknown}
 */
export function readJson(script) {
  return JSON.parse(script.textContent ?? "");
}
