/** Publishes a verified commit as a pull request. Any workflow can use it. */
export { authorDraft } from "./author.ts";
export { Delivery, deliveryPhrase, draftLeft } from "./delivery.ts";
export { type Change, destinationOf } from "./destination.ts";
export { type Draft, draftText, parseDraft } from "./draft.ts";
export { draftFile, offer } from "./offer.ts";
export { Offered, publish } from "./publish.ts";
