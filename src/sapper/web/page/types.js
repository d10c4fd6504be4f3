/** The shapes of the messages, for the type checker. `protocol.py` says what each is for. */

/**
 * @typedef {[number, number]} Cell A row and a column. With fractions it is a spot on the board.
 * @typedef {(message: {type: string, [field: string]: unknown}) => void} Send
 *
 * @typedef {{text: string, name: string, tone: string, command: string}} Label
 * @typedef {{command: string, label: string, main?: boolean, aimed?: boolean}} Action
 * @typedef {{sign: string, mark: ?string, grade: ?number, remote: boolean, text: string,
 *   words: string}} Look
 * @typedef {{text: string, title: string, tone: string, stress: string, tip: Label[],
 *   labels: Label[], legend: string, busy: boolean, aside: boolean}} Notice
 * @typedef {{place: number, kind: string, text: string}} Moment
 * @typedef {{place: number, length: number, speed: number, marks: Moment[]}} Timeline
 * @typedef {{labels: Label[], mines_left: ?number, figures: Label[], timeline: ?Timeline}} Status
 * @typedef {{title: string, text: string, options: Action[], entry: ?string, error: string}} Dialog
 *
 * @typedef {object} View
 * @property {number} visit It changes when another screen comes up.
 * @property {string} title
 * @property {string} role
 * @property {[number, number, number]} board Its count, its rows and its columns.
 * @property {string} state
 * @property {string[]} cut
 * @property {?Cell} cursor
 * @property {Cell[]} focus
 * @property {Cell[]} trail
 * @property {boolean} risks
 * @property {Status} status
 * @property {?string} clock
 * @property {Notice[]} notices
 * @property {Action[]} actions
 * @property {?Dialog} dialog
 * @property {[number, number, number][]} [cells]
 * @property {Look[]} [looks]
 * @property {boolean} [fresh]
 * @property {?number} [game]
 * @property {[string, string, boolean][]} [presets] Each with its words, and whether it is in play.
 * @property {boolean} [playing]
 * @property {?[number, number, number, number]} [geometry]
 *
 * @typedef {{title: string, address: string, text: string, state: string, command: string,
 *   main: boolean, done: boolean}} Link
 * @typedef {{kind: string, [field: string]: any}} Block
 * @typedef {{visit: number, title: string, tabs: Link[], blocks: Block[]}} Page
 * @typedef {{theme: string, longPress: number, upright: boolean, keys: Record<string, string>,
 *   editorKeys: Record<string, string>}} Settings
 *
 * @typedef {object} Listener What a transport tells the page.
 * @property {() => void} opened Python is ready, for the first time or again.
 * @property {(message: any) => void} received
 * @property {(...words: (string | Node)[]) => void} trouble With no words, the trouble is over.
 * @property {() => void} closed Nothing that is sent will arrive.
 */

export {};
