import type { AskModel } from '../../model/requests';
import type { Survey } from '../../survey/survey';
import type { Blueprint } from '../blueprint';
export function planInSteps(survey: Survey, ask: AskModel): Promise<Blueprint> { throw new Error('todo'); }
