;;; tg-mode.el --- Edit the test scripts of tg-gen  -*- lexical-binding: t -*-

;; Package-Requires: ((emacs "26.1"))

;;; Commentary:

;; Highlights test scripts, lists their cases in Imenu, and renumbers them
;; on C-c C-n.  Put this folder on `load-path' and (require 'tg-mode).
;; TypeScript shares the suffix .ts, so the mode takes only those files
;; that have a test case or a context.

;;; Code:

(defgroup tg nil
  "Test scripts for tg-gen."
  :group 'languages)

(defcustom tg-program "tg-gen"
  "The command that renumbers a script."
  :type 'string)

(defconst tg--title "^\\*\\{5,\\}[ \t]*\\(.*\\)")

(defconst tg--highlights
  `((,tg--title 0 'font-lock-function-name-face t)
    (,(concat "^" (regexp-opt '("fail_handling" "error_handling" "context" "exceptions" "code"
                                "define" "prepare" "test" "pass" "cleanup")
                              'symbols))
     . 'font-lock-keyword-face)
    ("^pass[ \t]*\\(=>\\|\\(?:exception\\|signal\\|exit\\)[ \t]+[[:alnum:]_.]+\\)"
     1 'font-lock-constant-face)
    ("^[^ \t\n\f]+" . 'font-lock-warning-face))
  "The last rule marks all else in column 1, which tg-gen refuses.")

(defvar tg-mode-syntax-table
  (let ((table (make-syntax-table)))
    (modify-syntax-entry ?/ ". 124" table)
    (modify-syntax-entry ?* ". 23b" table)
    (modify-syntax-entry ?\n ">" table)
    (dolist (operator '(?- ?= ?< ?> ?+ ?& ?| ?\\))
      (modify-syntax-entry operator "." table))
    table))

(defconst tg--propertize
  (syntax-propertize-rules
   ("^\\*\\{5,\\}.*" (0 "."))
   ("'\\(\"\\)'" (1 "."))
   ("\\(?:^\\|[ \t;]\\)\\(-\\)-\\(?:[- \t]\\|$\\)\\|^\\(-\\)-" (1 "<") (2 "<")))
  "Titles hold no strings, and C's decrement starts no comment.")

(defun tg-renumber ()
  "Number the test cases of this buffer from 1."
  (interactive)
  (let ((result (generate-new-buffer " *tg-renumber*"))
        (errors (make-temp-file "tg-renumber"))
        (coding-system-for-read 'utf-8-emacs-unix)
        (coding-system-for-write 'utf-8-emacs-unix))
    (unwind-protect
        (save-restriction
          (widen)
          (if (eql 0 (call-process-region nil nil tg-program nil (list result errors) nil
                                          "--renumber"))
              (replace-buffer-contents result)
            (with-temp-buffer
              (insert-file-contents errors)
              (user-error "%s" (buffer-string)))))
      (kill-buffer result)
      (delete-file errors))))

(defvar tg-mode-map
  (let ((map (make-sparse-keymap)))
    (define-key map (kbd "C-c C-n") #'tg-renumber)
    map))

;;;###autoload
(define-derived-mode tg-mode prog-mode "tg"
  "Major mode for the test scripts of tg-gen."
  (setq-local comment-start "-- ")
  (setq-local font-lock-defaults '(tg--highlights nil t))
  (setq-local syntax-propertize-function tg--propertize)
  (setq-local imenu-generic-expression `((nil ,tg--title 1))))

;;;###autoload
(defun tg-script-p ()
  "Whether this buffer visits a test script."
  (and buffer-file-name
       (string-suffix-p ".ts" buffer-file-name)
       (let ((case-fold-search t))
         (save-excursion
           (re-search-forward "^\\(\\*\\{5\\}[ \t(]\\|context[ \t\n]+\\(with\\|#\\)\\)" nil t)))))

;;;###autoload
(add-to-list 'magic-mode-alist '(tg-script-p . tg-mode))

(provide 'tg-mode)

;;; tg-mode.el ends here
