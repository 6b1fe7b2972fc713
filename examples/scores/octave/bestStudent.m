function student = bestStudent(marks)
  [~, student] = max(sum(standardise(marks), 2));
end
