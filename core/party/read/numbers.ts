import { plainNumber, wholeNumber } from '../../text/values.js';

export const isNumber = (cell: string): boolean => wholeNumber(plainNumber(cell)) !== undefined;
export const numberIn = (cell: string): number => wholeNumber(plainNumber(cell)) ?? 0;
