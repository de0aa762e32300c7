import type { Message } from '../../../models/chat-model';
export const STEP_EXAMPLES: Message[] = [];
