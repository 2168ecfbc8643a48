// Verb classes and their objects. The patterns match masked canonical text, in which every service
// is "appointment", every provider is "provider" and every possessive name is "my".
import { compileAlternation } from "@/lib/shared/text/message/patterns";

/** A template tag that builds a pattern, bounded by word boundaries, from other patterns. */
function compileRule(text: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  const source = String.raw(text, ...parts.map((part) => `(?:${part.source})`));
  return compileAlternation(new RegExp(source));
}

export const APPOINTMENT = compileAlternation(
  /(?:appointment|visit|booking|reservation|session)s?/,
);
const MODIFIERS = /(?:(?!(?:to|and|for|an?|i|is|can|need|want|book|get|make) )[\w:]+ ){0,4}/;
const POSSESSIVE = /my|our|his|her|their/;
export const OWN_APPOINTMENT = compileRule`${POSSESSIVE} (?!(?:1th|teeth|hair) )${MODIFIERS}${APPOINTMENT}`;
const DEFINITE_APPOINTMENT = compileRule`(?:${POSSESSIVE}|the(?! (?:next|1th|earliest|soonest)\b)|that|this|\w+days|tomorrows) ${MODIFIERS}${APPOINTMENT}`;

/** The noun phrase alone asks for the list. Normalization makes "appointments" singular. */
export const APPOINTMENT_LIST_REQUEST =
  /^(?:all )?(?:my|our) (?:upcoming )?(?:appointment|booking|visit)s?\W*$/;

export const BOOKING_VERB = compileAlternation(
  /(?:re-?)?book|schedule|reserve|set up|sign (?:me|them|him|her) up|(?:fit|squeeze|get|put) (?:me|them|him|her) (?:in|down)/,
);
const DESIRE_VERB =
  /needs?|wants?|like|love|get|make|add|have to have|(?:over)?due for|looking for|come in for/;
export const NEW_APPOINTMENT = compileRule`${BOOKING_VERB}|${DESIRE_VERB} (?:(?:an?|some|another) ${MODIFIERS})?${APPOINTMENT}|new ${APPOINTMENT}|(?:teeth|hair) appointment|(?:needs?|wants?|like) to (?:see|come in|be seen)`;
export const ADDITIONAL_APPOINTMENT = compileRule`(?:another|additional|extra|separate|a 2th|(?:1|one) more) (?:one|(?!day|time|date)${MODIFIERS}${APPOINTMENT})|also|as well|in addition|too(?=\W*$| please)|book another(?=\W*$)`;
export const SUBSTITUTION = compileAlternation(/instead|rather|i meant?|make (?:it|that)/);
export const EXISTING_REFERENCE = compileRule`${DEFINITE_APPOINTMENT}|(?:i|we|them|she|he) (?:have|has|got) an? ${MODIFIERS}${APPOINTMENT}|it|actually|oh wait|oops|change|switch|(?:another|different) (?:day|time|date)`;

const MOVE_VERB = /mov(?:e|ed|ing)|chang(?:e|ing)|push|shift|switch|swap|bump|delay|rebook|modify/;
export const RESCHEDULE = compileRule`re-?schedul\w+|postpon\w+|rearrang\w+|${MOVE_VERB} (?:back |forward |up )?(?:the (?:time|date|day) (?:of|for) )?(?:${DEFINITE_APPOINTMENT}|an? ${APPOINTMENT})|(?:move|push|shift|bump|delay) (?:it|that|this|both|me|them|him|her|my(?= to))|bring (?:it|${DEFINITE_APPOINTMENT}) forward|${OWN_APPOINTMENT} (?:\w+ ){0,3}(?:moved|changed|pushed)|to move(?=\W*$)`;
/** Without a pending flow, these objects can only be a booked appointment. */
export const IMPLICIT_RESCHEDULE = compileRule`${MOVE_VERB} (?:it|that|the (?:time|day|date)|(?:my |the )?_|to _|my time)|make ${OWN_APPOINTMENT} _|(?:booked|picked|chose) the wrong (?:day|time|date)|(?:another|different|new) (?:day|time|date) for ${OWN_APPOINTMENT}|^_ (?:\w+ )?work\w* (?:for \w+ )?any ?more`;
export const REBOOK = compileAlternation(
  /(?:re-?)?(?:book|schedule)|move|switch|instead|make it|come(?: in)?|do(?! you)|put/,
);

const NEGATED_AUXILIARY = /dont|doesnt|not|never|no need to|didnt|wont|no longer/;
export const CANCEL = compileRule`cancel\w*|unbook|(?:want|like|need) to (?:drop|remove|delete|scrap)(?=\W*$)|call (?:it )?off|(?:delete|remove|drop|scrap|scratch|skip|get rid of|undo|void|nix|end|erase|ditch|release|withdraw|give up|(?:back|pull) out of) (?:${DEFINITE_APPOINTMENT}|${APPOINTMENT})|(?:delete|remove|drop|scrap|get rid of) the (?:one|1) (?:with|for|on)|take (?:me|them|her|him) off the (?:schedule|calendar)`;
const APPOINTMENT_DENOTATION = compileRule`${APPOINTMENT}|provider|them|one|slot|spot|time|plan|payment|other|last|next|\w*days?|tomorrows?|morning|afternoon|\d\S*`;
/** A past cancellation that requests none: "my flight got cancelled", "I had to cancel, so...". */
export const REPORTED_CANCELLATION = compileRule`(?<=(?:^|[,.;!?] |\b(?:and|but|so|because|since|as|hi|hey) )(?:my|our|the|his|her) (?!${APPOINTMENT_DENOTATION})\w+ (?:(?!${APPOINTMENT}|(?:needs?|wants?|be|get|i|one|slot|plan)\b)[\w:]+ ){0,5})cancell?ed(?! (?:${DEFINITE_APPOINTMENT}|it|please))|(?<=\bhad to )cancel(?=(?: (?:earlier|before|last \w+))?,? (?:so|but|(?:how|what) about|can|could) (?!.*\b(?:cancel|it|that|off|remove)\b))`;
/** Matches from "cancel" to the end of its clause. */
export const CANCEL_CLAUSE = /\bcancel\b.*?(?=[,.;!?]| (?:and|then|but)\b|$)/;
/** A change verb in the scope of a negation: "don't cancel", "I didn't mean to move it". */
export const NEGATED_CHANGE = compileRule`${NEGATED_AUXILIARY} (?:(?:want|need|mean|trying|going|have|like|ask|asking|you|to|actually|really|be) ){0,4}(?:cancel\w*|reschedul\w+|mov(?:e|ing)|chang(?:e|ing))`;
/** "Don't cancel, I just need a different day". */
export const OTHER_SLOT_REQUEST = compileRule`(?<!\b(?:${NEGATED_AUXILIARY}|no|or)(?: (?:need|want|for|to|an?))* )(?:another|different|new|better) (?:day|date|time|slot)(?! for (?!me|us|it|them|${DEFINITE_APPOINTMENT}))`;
export const KEEP = compileRule`(?<!\b(?:dont|not|cant|wont)(?: \w+ to)? )(?:keep|leave) (?!\w+ in mind)(?:it|that|them|things|my|her|his|${DEFINITE_APPOINTMENT}|the (?:original|old|current)|as is|_)|^(?:no )?keep(?=\W*$)`;
/** "I don't need my appointment": a negated desire whose object is a definite appointment. */
export const WITHDRAWAL = compileRule`${NEGATED_AUXILIARY} (?:(?:be|in|think|i|ill|\w+ly|even|going|to) ){0,3}(?:want|need|require)(?:s|ing)? (?:of |to (?:keep|come to|go to) )?(?:${DEFINITE_APPOINTMENT}(?! (?:right now|now|yet|at this time))|(?:it|to come(?: in)?) any ?more)|${DEFINITE_APPOINTMENT} (?:\w+ ){0,4}(?:no longer|isnt|not|wont be) (?:needed|necessary|required)|not keep ${DEFINITE_APPOINTMENT}|(?<!\b(?:i|always) )forget (?:about )?${DEFINITE_APPOINTMENT}`;
export const CANNOT_ATTEND = compileRule`(?:cant|wont|unable to|dont think (?:i|we|she|he|them) can|(?:wont be|not(?: going to be)?) able to|not going to) (?:make (?:it|my|the|our|her|his|_)|do _|come|attend|be (?:there|coming)|keep ${DEFINITE_APPOINTMENT})|(?:im|were|is|are) not coming|isnt coming|(?:have|has|need|going) to miss ${DEFINITE_APPOINTMENT}`;
/** An appointment that the customer does not have yet. */
export const INDEFINITE_APPOINTMENT = compileRule`(?<!\b(?:have|has|got|had) )(?:an?|another) ${MODIFIERS}${APPOINTMENT}|^${APPOINTMENT}`;
export const ANYMORE = compileAlternation(/any ?more|no longer|after all/);

const BOOKED_STATE =
  /confirmed|booked|reserved|been made|scheduled|cancell?ed|accepted|approved|moved|rescheduled|still (?:on|good|valid|happening|ok\w*)|all set|(?:go|gone|went) through/;
const INQUIRY_VERB =
  /check(?:ing)?(?: on)?|verify|show|list|see|view|find|look up|pull up|remind me (?:of|about)|tell me about|status of|details (?:of|on|for)|whats|what are/;
export const STATUS_QUESTION = compileRule`(?:is|was|has|did|are|if|whether) (?:${DEFINITE_APPOINTMENT}|my|it|that|them|we|everything|i)(?: (?!can|could|be\b)[\w:]+){0,6}? ${BOOKED_STATE}(?! (?:for|with) (?:you|me)\b)|(?:am i|are we) (?:\w+ )?(?:${BOOKED_STATE}|due|down|on for)|did you (?:\w+ )?(?:book|cancel|move|get) (?:it|that|me|my)|(?:(?:do|did|does) (?:i|we|them|she|he)|(?:if|whether(?: or not)?|that|sure) (?:i|we)) (?:still |already )?have (?:an?|any|${POSSESSIVE}) ${MODIFIERS}${APPOINTMENT}|(?:is there|are there|there is|theres|you have) (?:an? |any )?(?:reservation|booking)s? (?:for|at|under|in)(?! _)|${INQUIRY_VERB} (?:me |all |that |if )*${OWN_APPOINTMENT}|${APPOINTMENT} (?:do|does) (?:i|we|them) have|do (?:i|we) have anything(?! (?:avail|free|open|at|for)\w*)|^is ${OWN_APPOINTMENT} (?:still |set )?(?:(?:on|at|for|this|next) )?(?:\d+|\w+day|tomorrow|week)|is ${OWN_APPOINTMENT} set|${INQUIRY_VERB} (?:on )?my (?:schedule|calendar)(?! (?:is|and))|(?:whats|what is) the (?:date|time|day) (?:of|for) ${OWN_APPOINTMENT}|upcoming ${APPOINTMENT}|(?:what|anything) (?:do |have )?(?:i |we (?:all |both )?)?(?:have |got )?(?:booked|scheduled|coming up)`;
const VERIFICATION_VERB =
  /confirm(?:ing|ation)?|verif\w+|validate|check(?:ing)?(?! for)|make sure|ensure/;
/** A question without a pending flow, and an affirmation with one. */
export const CONFIRM_REQUEST = compileRule`${VERIFICATION_VERB} (?:(?!(?:an?|any|make|book|schedule) )[\w:]+ ){0,6}(?:reservations?|bookings?|${BOOKED_STATE})|${VERIFICATION_VERB} (?:of |for |on |that )?${DEFINITE_APPOINTMENT}|(?:confirm|verify) (?:that )?(?:i|we) (?:still )?have|do you (?:see|show) an? ${APPOINTMENT}|(?:${DEFINITE_APPOINTMENT}|have an? ${APPOINTMENT}) (?:(?!(?:and|book|make) )[\w:]+ ){0,12}confirm(?: it)?(?=\W*$)`;
const TIME_INTERROGATIVE = /whens?|what (?:time|day|date)s?|which day|how long until/;
export const TIME_QUESTION = compileRule`${TIME_INTERROGATIVE} (?:(?:is|are|was) )?(?:${OWN_APPOINTMENT}|the ${APPOINTMENT}|(?:it|that)(?! (?:is )?(?:open|avail\w+|possible|due|comes))(?=\W*$| again| at| for| on)|(?:am i|im|are we|them|do i|should i) (?:\w+ )?(?:booked|scheduled|due in|coming|come in|seeing)|(?:am i|are we) (?:next )?(?:in|back|expected))`;
export const PROVIDER_QUESTION = compileRule`(?:whos?|(?:which|what) (?:doctor|dr|dentist|provider|stylist|hygienist))(?: \w+){0,4} (?:with|see(?:ing)?|doing|${APPOINTMENT})|(?:which|what) (?:doctor|dr|dentist|provider) is (?:it|that)`;
export const PRICE_QUESTION = compileAlternation(
  /how (?:much(?! (?:time|notice|longer))|expensive)|prices?|pricing|costs?|fees?|what do you charge|the (?:damage|going rate|charge) (?:for|on)|(?:set me back|run me)|what (?:will|would) (?:i|we) (?:have to )?(?:pay|be charged)/,
);
export const DURATION_QUESTION = compileAlternation(/how (?:long(?! until)|much time)|duration/);
export const AVAILABILITY_QUESTION = compileAlternation(
  /availab\w+|openings?|slots?|any ?thing|(?:any|what|which|other) (?:times?|days?)|what do you have|when can|(?:is|are) (?:\w+ ){1,2}free/,
);
/** A question about the business, whose verb is neither a booking nor a change. */
const GENERAL_QUESTION_START = compileAlternation(
  /(?:do|does|did|will(?! you)) (?:you|yall|provider|the \w+|my insurance|insurance)|(?:is|are) (?:there|you|the (?:office|clinic|building)|provider)/,
  /(?:do|should|must|will) (?:i|we|them|she|he) (?:need|have to|bring|wear|eat|arrive|fast|get)|(?:will|does) (?:it|that|an? appointment) \w+/,
  /(?:can|could|may) (?:i|we|my \w+|them) (?:bring|eat|drink|drive|park|use|wear|stay|wait)|whats (?:included|involved)|is (?:it|that|an? appointment) (?:covered|safe|painful)/,
);
export const GENERAL_QUESTION = compileRule`(?<=^|[,.;!?] |\b(?:and|also|but|so|oh|ok|btw|wait|hi|hey|what|how|where|why) )${GENERAL_QUESTION_START}`;
export const INTERROGATIVE =
  /^(?:(?:and|also|but|so|oh|ok|btw|wait|hi|hey)\W+)*(?:is|are|am|do|does|did|will|whats?|how|which|whos?|whens?|wheres?|why|should)\b/;
