// Patterns for each intent. They match `toCanonicalText` output: lower case, without apostrophes.
import { compileAlternation } from "@/lib/shared/text/message/patterns";

export const STOP_CONTACT = compileAlternation(
  /(?:stop|quit|cease|dont|never|no more) (?:all |ever )?(?:contact|call|text|e-?mail|messag|writ|harass|bother|communicat|remind)\w*/,
  /stop sending|unsubscribe|opt(?: me)? out|leave me alone|cease and desist/,
  /(?:take me off|remove me from) (?:your|the|this) (?:\w+ )?list|dont want (?:to be contacted|any more (?:calls|messages|e-?mails|texts))/,
);

export const DISPUTE = compileAlternation(
  /disput\w+|(?:dont|never|only) owe|owe only|already (?:been )?paid|paid (?:\w+ ){1,2}already|(?<!\b(?:have|did|if|whether) )i paid (?:this|that|it)|over-?charged|fraud\w*/,
  /(?:not|isnt) my (?:bill|debt|charge|balance|account)|(?:charged|billed) (?:me )?twice|double.(?:charged|billed)/,
  /(?:bill|charge|balance|invoice|debt)s? (?:\w+ ){0,2}(?:wrong|incorrect|mistake|error|(?:not|isnt) (?:right|correct|mine))/,
  /(?:wrong|incorrect) (?:bill|charge|balance)|(?:mistake|error) (?:on|in) (?:my|the|this) bill|billing (?:error|mistake)/,
  /(?:bogus|false|fake|suspicious|unauthori[sz]ed|unknown|unfamiliar|unrecogni[sz]ed|strange|weird|odd|erroneous|duplicate|invalid|messed up|wrong|incorrect) (?:\w+ )?(?:charge|transaction|purchase|activity|payment|fee|debit|withdrawal)s?|unauthori[sz]ed/,
  /(?:charge|transaction|purchase|payment|fee|bill)s? (?:\w+ ){0,8}(?:(?:didnt|never) (?:make|made|authori[sz]e|approve)\w*|dont (?:recogni[sz]e|remember|recall)|(?:arent|isnt|wasnt|not) mine)/,
  /(?:dont|didnt|never) (?:recogni[sz]e|authori[sz]e|make|made|remember|recall)d? (?:\w+ ){0,2}(?:charge|transaction|purchase|buying)s?|(?:stole|stolen|used|using) my (?:\w+ )?card without|(?:card|identity) (?:\w+ ){0,2}(?:stolen|compromised|hacked|theft)/,
  /(?:report|contest|challenge|(?:problem|issue) with) (?:an?|the|this|that|some) (?:\w+ )?(?:charge|transaction|purchase)s?|(?:charge|transaction|purchase)s? (?:\w+ ){0,3}(?:wasnt me|(?:isnt|not) (?:legit\w*|valid))/,
  /(?:someone|somebody) (?:\w+ ){1,5}my (?:\w+ ){0,2}(?:card|account)|(?:didnt|never) (?:buy|bought|purchased?)|dont think i made/,
  /(?:charge|transaction|purchase|fee)s? (?:\w+ ){0,3}(?:is|was|are|looks?|seems?) (?:bogus|false|fake|suspicious|invalid|unfair|a scam)/,
  /(?:shouldnt|should not) (?:have been|be) (?:charged|billed)|why (?:was|am|were|are) (?:i|we) (?:being )?(?:charged|billed)/,
  /insurance (?:should|was supposed to)|never (?:had|received|got) (?:that|this) (?:visit|service|treatment)/,
);

/** Indicates a dispute if the message also has an amount. */
export const AMOUNT_ERROR = compileAlternation(
  /wrong|incorrect|mistake|error|(?:not|isnt) (?:right|correct|mine)|(?:never|didnt) (?:ha(?:d|ve)|receive\w*|g[eo]t)/,
);
/** Matches a negation immediately before a phrase. */
export const NEGATION_PREFIX =
  /\b(?:(?:dont|didnt) (?:want|need|wish|mean)|not(?: (?:trying|asking|looking|going))?|no need|isnt|dont|no)(?: (?:to|for|an?|the|any|you|file|open|raise|claim))* $/;
export const PROPOSAL = compileAlternation(
  /(?:can|could) (?:i|we)|i (?:can|could) do|(?:how|what) about|make (?:it|that)|instead|please/,
);

export const HARDSHIP = compileAlternation(
  /hardship|(?:cant|couldnt|unable to) afford|lost my job|laid off|unemployed|(?:im|been|is|are) out of work|bankrupt\w*/,
  /(?:cant|unable to) pay(?! (?:in full|online|by|with|(?:it )?all))|no money|dont have (?:the|any|enough) money|im broke/,
  /financial (?:help|aid|assistance|difficult\w+|trouble)|struggling (?:financially|to pay)|money is tight/,
);

export const HUMAN_HANDOFF = compileAlternation(
  /(?:speak|talk|chat|(?:connect|transfer|put) me(?: through)?) (?:to|with) (?:an? |the |your )?(?:real |live |actual )?(?:person|provider|any(?:one|body)|some(?:one|body)|staff|manager|agent|reception\w*|front desk|office|team|owner)/,
  /human|(?:real|live|actual) (?:person|agent)|representative|operator|customer service/,
  /(?:call|ring|phone) me(?! (?:dr|mr|mrs|ms|an?)\b)|call ?back|give me a (?:call|ring)|^(?:a )?(?:person|agent|staff|receptionist)/,
);

export const CANCEL_PLAN = compileAlternation(
  /cancel\w* (?:(?:my|the|this|that|our|monthly|next|payment) )*(?:plan|agreement|arrangement|payments?|instal+ments?|auto-?pay)/,
);
export const POLICY = compileAlternation(
  /(?:fees?|charged?|penalty|policy|cost|pay|refund|happens?|what) (?:\w+ ){0,3}(?:if|when) (?:i|we) (?:\w+ ){0,3}(?:cancel|miss|reschedule|late)/,
  /if (?:i|we) (?:\w+ ){0,3}(?:cancel|miss|reschedule)\b[^.!?]{0,30}(?:fees?|charged?|penalty|cost|pay|refund)/,
  /(?:fees?|charge|penalty|policy|cost|free|notice) (?:\w+ ){0,3}(?:to|for|on) (?:cancel|reschedul|miss)\w*/,
  /(?:can|could) (?:i|we) (?:\w+ )?cancel (?:it )?(?:later|afterwards|any ?time|for free|if)/,
  /(?:can|could|do|should|will) (?:i|we) (?:\w+ ){0,2}pay (?:by|with|in (?:cash|person|advance)|cash|at the|on the day|up ?front|when i|there|after|before)/,
  /do you (?:take|accept) (?:\w+ ){0,2}(?:cards?|cash|che(?:ck|que)s?|insurance|visa|amex|mastercard)|payment methods?/,
  /do you (?:guys )?(?:take|accept)(?! (?:an? )?appointment)|in.network|insurance cover|covered by|if (?:i|we) (?:\w+ ){0,3}cancel/,
  /(?:too late to|should (?:i|we)|do (?:i|we) (?:have|need) to) (?:cancel|reschedule)/,
);

export const BUSINESS_INFO = compileAlternation(
  /(?:your|opening|office|business|clinic|what) hours|^hours|(?:when|what time|how late|what days) (?:do|does|are|is) (?:\w+ ){1,2}(?:open|close)/,
  /(?<!\b(?:over|on|by) )(?:your|the|their) (?:address|location|phone|number|e-?mail)(?! (?:bill|payment))|^(?:address|location)|(?<!\b(?:you|i|we) )located|(?:are|r) (?:you|u) located|(?<=\bwhere )you located|directions|parking|where (?:can|do) i park/,
  /where (?:are you|is (?:the|your))|wheres (?:the|your)|how (?:do|can) i (?:get there|reach you|contact you)/,
);
/** If the message has a time, it requests that slot instead of the business hours. */
export const OPEN_HOURS_QUESTION = compileAlternation(
  /(?:are|is|do) (?:you|you guys|the (?:clinic|office|practice)) (?:still )?(?:open|closed?)/,
);

export const SERVICES = compileAlternation(
  /(?:what|which|your|list|of) services|^services|what (?:\w+ ){0,3}do you (?:offer|do|provide)|do you (?:offer|provide)/,
  /do you (?:guys )?(?:do|have) appointments?(?<=s)(?=\W*$)|do you (?:guys )?do (?:an? )?appointments?(?! _| on| at)/,
);

/** Words for an existing debt, as opposed to the price of a future appointment. */
export const DEBT = compileAlternation(
  /balance|owe[sd]?|owing|payments?|payable|bills?|billing|invoices?|statement|debt|instal+ments?|settle|outstanding|paid (?:up|off)/,
  /(?:amount|past|is|are) due(?! (?:for|in|to)\b)|due date|deadline|total on my account|(?:whens?|when is) my (?:\w+ ){1,3}due|minimum|how (?:much|expensive) (?:is|are|does|do|will|was) my (?!(?:\w+ )?(?:appointment|visit))\w+/,
);
export const BILLING = compileAlternation(DEBT, /pay|paying/);

export const BOOK = compileAlternation(
  /(?:re)?book|booking|schedul(?:e|ing)|reserv(?:e|ation)|appointments?|availab\w+|openings?|slots?|come in|be seen|fit me in/,
);
/** With a `SERVICE_NOUN`, indicates a booking request. */
export const REQUEST_VERB = compileAlternation(
  /need\w*|want\w*|like|wish|find\w*|look\w*|search\w*|get|see|seeing|visit\w*|go|going|try|consult\w*|check|meet|help/,
);
export const SERVICE_NOUN = compileAlternation(
  /doctors?|dr|physician|dentists?|dent(?:al|istry)|hygienist|\w+(?:ologist|iatrist|ician)|specialist|therapist|nurse|clinic|practitioner/,
  /salons?|stylist|barber\w*|hair\w*|spa|provider|visit|see some(?:one|body)/,
);
export const TRY_AGAIN = compileAlternation(/^(?:\w+\W+){0,3}try/);

export const START_OVER = compileAlternation(
  /never ?mind|nvm|forget (?:it|that|about it)|start (?:over|again|afresh|from scratch)|restart|reset|begin again|changed my mind|^stop(?=\W*$)/,
);

export const YES = compileAlternation(
  /y|ye[sa]h?|yess+|yep|yup|ya|sure|confirm\w*|correct|affirmative|absolutely|definitely|certainly|exactly|precisely|indeed|agreed?|approv(?:ed?|al)|accept\w*/,
  /go ahead|go for it|roger|aye|uh.huh|mm.?hmm|(?<=\bi )(?:think|believe|guess) so|proceed|do it|please do|of course/,
);
/** An affirmation if a prompt is pending, and small talk otherwise. */
export const APPROVAL = compileAlternation(
  /ok\w{0,3}|k|alright|right|fine|good|great|perfect\w*|nice|super\w?|excellent|awesome|wonderful|fantastic|lovely|cool|ideal|terrific|brilliant|amazing/,
  /works?|suits?|deal|true|accurate|fact(?:s|ual)?|makes sense|checks out|valid|(?:that|it) ?(?:ll|will|would|should) do|got it|thats it|that(?:s| was) what i|sounds like a plan|spot on/,
  /you bet|(?:like|love|take) (?:that|it)(?=$|[.,!])|^please(?: and thanks?(?: you)?| try(?: it| that)?(?: for me)?)?(?=\W*$)/,
);
export const AFFIRMATIVE_IDIOM = new RegExp(
  compileAlternation(
    /no (?:problems?|objections?|changes?|worries|need to change)|not (?:a problem|bad|wrong)|why not|cant wait|dont mind/,
  ),
  "g",
);
export const NO = compileAlternation(
  /no|^n$|nope|nah|naw|nay|negat(?:ive|ory)|in(?:correct|accurate|valid)|untrue|false(?:hood)?|wrong|disagree|(?:ill|i will) pass|not|isnt|doesnt|wont|dont|cant|neither|none/,
);
/** Requests an alternative to the current offer. */
export const CHANGE = compileAlternation(
  /instead|rather|prefer|change|switch|different|another|other (?:days?|times?)|(?<!nothing )else|earlier|later|sooner|i meant?|(?:how|what) about|make (?:it|that) (?:with|for)|but|^actually/,
);
/** A denial made only of these words has no new information. */
export const DENIAL_STOP_WORDS = new RegExp(
  compileAlternation(
    NO,
    APPROVAL,
    /i|im|id|it|its|that|thats|this|these|those|them|of|for|me|at|all|on|is|the|one|so|to|do|then|now|yet|time|day|_/,
    /thanks?|you|sorry|please|really|quite|actually|think|want|correct|sure|make|come|way|wait|book|confirm|what|said|cancel|keep|my|appointment/,
    /ill|pass|prefer|rather|meant?|saying|happening|proper|fake|an?|are|am|was|be|would|will|say|got|very|much|most|more|far|from|there|in|just|answer|believe|must|have|has|seems?|sounds?|looks?|feels?|case|statement|afraid|sir|maam|hell|heck|oh|um|hmm|nothing|\w+ly/,
  ),
  "g",
);

export const THANKS = compileAlternation(
  /th?anks?|thankyou|thx|thanx|ty|cheers|appreciat\w+|grateful|thankful|gratitude|gracias|obliged|helpful|(?:great|big) help/,
);
export const BYE = compileAlternation(
  /b?bye|goodbye|see (?:you|ya)|take care|good night|have a (?:good|nice|great)/,
  /(?:thats|thatll be|(?:that|it) (?:will|would|should) be|that was|this is) (?:all|everything|it)(?! (?:right|correct|good|fine))/,
  /thats what i (?:needed|wanted)|all (?:set|done|i (?:need|want)\w*)|im (?:done|good|finished)|nothing (?:else|more|further)|dont need any\w*/,
);
export const HELLO = compileAlternation(
  /hi|hiya|hello|hey|howdy|greetings|good (?:morning|afternoon|evening)|how are you/,
);
