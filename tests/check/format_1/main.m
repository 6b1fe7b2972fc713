report = summarise(@(t) t .^ 2, 1:300, struct('label', 'squares'));
fprintf('%s %d\n', report.label, report.total);

function report = summarise(f, values, options)
  report = struct('label', options.label, 'total', sum(f(values)));
end
