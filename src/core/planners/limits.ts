/** A condition, an exception, a negation or a question can turn a job into its opposite. */
const LIMITS =
  /\b(?:if|unless|until|till|when|whenever|once|after|before|while|provided|only|except|exclud\w*|omit\w*|ignor\w*|spar(?:e|ing)|minus|bar(?:ring)?|aside|in case|depending|assuming|where|whose|but|apart from|other than|besides|instead|rather|not|no|never|none|nor|dont|without|leave|keep|skip|wait|should|shall|ought|mean|meant|scratch|otherwise|as (?:soon|long) as|undo|revert|reverse|safe|whether|what|which|who|why|how)\b|n['’]t\b|\?/i;

/** The words that a planner left unread and that could limit the job, so that no move may be made. */
export function limitIn(unread: string[] = []): string | undefined {
  return unread.find((words) => LIMITS.test(words));
}
