import { create } from 'zustand';
import type { Place } from '../../preload/channels.ts';

export const usePlace = create<Place>(() => ({ page: 'history' }));
