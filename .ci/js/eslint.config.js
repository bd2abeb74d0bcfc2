// SPDX-License-Identifier: LGPL-2.1-or-later

// .ci/lint-scripts uses a copy of this beside the packages. Paths are from the top of the checkout.

import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import {defineConfig} from 'eslint/config';

export default defineConfig(
    js.configs.recommended,
    {
        languageOptions: {
            // The newest that gjs 1.74 runs.
            ecmaVersion: 2022,
            globals: {
                imports: 'readonly',
                logError: 'readonly',
                print: 'readonly',
                printerr: 'readonly',
            },
        },
        plugins: {'@stylistic': stylistic},
        rules: {
            'eqeqeq': 'error',
            'no-constant-condition': ['error', {checkLoops: 'all'}],
            'no-inner-declarations': ['error', 'functions', {blockScopedFunctions: 'disallow'}],
            'no-shadow': 'error',
            'no-var': 'error',
            'prefer-const': 'error',
            'require-atomic-updates': 'error',
            '@stylistic/indent': ['error', 4, {SwitchCase: 0}],
            '@stylistic/max-len': ['error', 100],
            '@stylistic/no-extra-semi': 'error',
            '@stylistic/no-mixed-spaces-and-tabs': 'error',
            '@stylistic/quotes': ['error', 'single'],
            '@stylistic/semi': 'error',
        },
    },
    {files: ['gassoc/**/*.js'], languageOptions: {sourceType: 'script'}},
);
