import { chromium } from 'playwright-core';
import { CHROMIUM } from './programs.js';

const OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export const PHONE = { width: 375, height: 740 };
export const DESKTOP = { width: 1200, height: 800 };

export const launchBrowser = () => chromium.launch({ executablePath: CHROMIUM, args: OFFLINE });
