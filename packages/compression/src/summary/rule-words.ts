// Words by which a user states a standing rule, in English, Spanish, Portuguese, French, German, Russian,
// Chinese, Japanese and Korean. Each is lower case; `|` parts them.

/** These say that something holds from now on. */
export const LASTING: string = [
  "always|never|from now on|from here on|going forward|in future|in the future|at all times|every time|each time",
  "whenever|under no circumstances|no matter what|by no means|rule|rules|constraint|policy|convention|remember",
  "keep in mind|for the rest of|throughout|forbidden|not allowed|off limits|off-limits|must not|mustn't|important",
  "from this point|henceforth|until i say|until further notice|under no condition|on no account|at no point|at any cost",
  "hands off|non-negotiable|prohibited|mandatory|essential|(?:before|after) (?:each|every)|(?:in|for) every",
  "siempre|nunca|jamás|a partir de ahora|de ahora en adelante|regla|recuerda|prohibido|cada vez|importante",
  "sempre|jamais|a partir de agora|de agora em diante|daqui em diante|regra|lembre|proibido",
  "toujours|désormais|dorénavant|à partir de maintenant|règle|interdit|souviens-toi|chaque fois|en aucun cas",
  "immer|nie|niemals|stets|ab jetzt|ab sofort|von nun an|regel|verboten|auf keinen fall|keinesfalls|merke|wichtig",
  "всегда|никогда|отныне|впредь|с этого момента|правило|запомни|помни|нельзя|запрещено|ни в коем случае|важно",
].join("|");

export const LASTING_UNSPACED: string = [
  "总是|總是|始终|始終|永远|永遠|一律|绝不|絕不|绝对|絕對|从现在|從現在|以后|以後|今后|每次|规则|規則|记住|記住|禁止|务必|千万|切勿|不得|不要|不许|不准",
  "常に|必ず|絶対|決して|今後|これから|いつも|毎回|ルール|覚えて|ないで|厳禁",
  "항상|절대|반드시|앞으로|언제나|매번|규칙|기억해|금지|지 마",
].join("|");

/** At the start of a sentence these forbid something, or say how things are to be done. */
export const OPENERS: string = [
  "do not|don't|dont|no|avoid|stop|only|use|prefer|keep|stick to|reply|respond|answer|speak|call me|address me",
  "refrain|ask me|ask before|check with me|you may not|you cannot|you can't|nothing|all|every|stay",
  "pregúntame|pregunta|pergunte|demande-moi|frage? mich,?|спрашивай|пиши|todos|todas|tous|toutes|alle|все",
  "n'[a-zà-ÿ]+ (?:pas|plus|aucune?|rien)|merci de ne|veuillez ne",
  "não|ne|n'utilise|n'utilisez|evita|evite|évite|évitez|usa|utilise|utilisez|responde|responda|réponds",
  "verwende|benutze|nutze|vermeide|antworte|keine|kein|не|используй|используйте|избегай|отвечай",
].join("|");

/** Anywhere in a sentence these state a demand, which may or may not last. */
export const DEMANDING: string = [
  "must|should|shouldn't|do not|don't|dont|only (?:use|ever|with|in|if|when|after|edit|touch)|use only|only(?=[.!])|make sure|be sure|ensure|prefer|avoid|instead of|rather than",
  "have to|has to|required|without asking|allergic|at most|no more than|we use|i use",
  "leave [^.]{1,60} (?:alone|untouched|as is|as it is)|(?:want|need|write) (?:all|every)|everywhere|budget|deadline",
  "needs? to (?:stay|remain)|(?<=, )not|only$",
  "tienen? que|hay que|têm que|tem que|ne pas|ne doit|aucune?|keine?|без",
  "debe|debes|deben|solo|sólo|asegúrate|prefiero|deve|devem|apenas|somente|prefiro|não",
  "doit|doivent|dois|il faut|uniquement|seulement|je préfère|muss|müssen|musst|darf|darfst|soll|nur|nicht",
  "должен|должна|должны|только|обязательно|не надо|не нужно",
].join("|");

export const DEMANDING_UNSPACED =
  "必须|必須|只能|只用|不能|请勿|别|应该|请用|使用|だけ|のみ|べき|こと。|すべて|全て|いけません|いけない|なければ|所有|全部|都用|先问|先問|모든|안 됩니다|안 돼|使って|해야|말고|만 사용|사용해";

/** These hold a rule's words, but tell what is the case or agree to one step. They are passed over. */
export const NO_RULE: string = [
  "i (?:do not|don't|dont|can't|cannot) (?:remember|know|think|see|have|understand|recall|get)",
  "i (?:always|never) (?:see|saw|get|got)|never mind",
  "(?:always|never) (?:crashes|fails|hangs|happens|works|worked|shows|breaks|throws|returns)",
  "all (?:good|right|done|set)|nothing (?:else|happens)|no (?:problem|worries|thanks|idea)",
  "(?:go ahead|proceed),? and use",
].join("|");
