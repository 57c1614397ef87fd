import { calling, toolCall, user } from '../../course/check/props.ts';

export const risky = { needsApproval: true };
export const waiting = [user('Book it.'), calling(toolCall('book'))];
export const decisions = { call_1: true };
